"""What a world comes to, and the proofs of it."""
