"""The live table: following Foundry, refereeing its moves and pushing ours."""
