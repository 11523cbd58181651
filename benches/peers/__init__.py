"""The same work in other libraries. Each peer runs in a process of its own."""
