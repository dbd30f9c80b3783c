"""What an exercise asks and what it is worth: its settings, choices, answers and points."""
