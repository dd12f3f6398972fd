"""The ways in which cells are stored. Only the engine knows them."""
