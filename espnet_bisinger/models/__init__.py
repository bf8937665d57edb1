"""The networks. They know tensors, not files."""
