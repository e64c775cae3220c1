"""From measurements to a learning curve with its band. docs/method.md gives the method."""
