"""The table's house rules: choosing, sharing and printing them."""
