"""`jointlab review`: the marking desk, a web application for staff. It runs no student code."""
