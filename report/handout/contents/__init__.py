"""Which handouts a course has, in what order, and under which names."""
