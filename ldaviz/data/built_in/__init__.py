"""The built-in data sets. In a generated one, a seed fixes one draw and the other parameters reshape it."""
