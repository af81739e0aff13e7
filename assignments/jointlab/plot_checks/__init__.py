"""The rules for the plot questions, one module per homework. Public and hidden tests share them."""
