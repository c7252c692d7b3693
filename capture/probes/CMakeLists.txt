# The probes: modules that are loaded into the program under test.
