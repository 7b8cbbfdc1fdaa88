"""Records in; terminal, Markdown and JSON out."""
