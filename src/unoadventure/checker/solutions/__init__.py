"""Finding a solution in a folder, and running it in a process of its own."""
