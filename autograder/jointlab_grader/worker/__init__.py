"""The untrusted side: runs a notebook's cells and answers calls.

Nothing here may import the reference, a hidden test or the marking code.
"""
