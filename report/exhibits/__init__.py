"""Tables and figures of a scoreboard, shared by the lesson and the evaluation report."""
