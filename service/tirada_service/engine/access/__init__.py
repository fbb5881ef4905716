"""Who is calling, and what each role may do and see."""
