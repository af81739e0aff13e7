"""What each plot must show. Rules need NumPy only, and raise `WrongAnswer`."""
