"""Adding VASL boards, and pictures of maps."""
