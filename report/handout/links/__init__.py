"""What a link's path means: another handout of the course, or a file to publish."""
