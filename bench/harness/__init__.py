"""The parts of Tailor's benchmarks. Modules named size_* serve the size benchmark alone."""
