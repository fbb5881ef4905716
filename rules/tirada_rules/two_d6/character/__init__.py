"""What a character is: its class, its attributes and the numbers that follow from them."""
