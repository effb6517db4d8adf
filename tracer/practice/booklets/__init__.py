"""How each method's exam question is set out: its blanks, its tables and its pictures."""
