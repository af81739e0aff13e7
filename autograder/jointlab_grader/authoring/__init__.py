"""An author's tools: build, verify, release and synthetic classes."""
