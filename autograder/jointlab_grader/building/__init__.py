"""Makes the student and solved notebooks, the public tests and the outline from each master."""
