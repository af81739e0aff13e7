"""Makes the zip that students download and the zip that Gradescope builds."""
