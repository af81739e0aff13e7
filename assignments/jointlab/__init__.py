"""Data, pictures and public checks for the jointlab homeworks. It holds no answers."""
