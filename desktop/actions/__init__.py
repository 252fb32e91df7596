"""All that can be confirmed in a fight, each as one action. The window and the live table share them."""
