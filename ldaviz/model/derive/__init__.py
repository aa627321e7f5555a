"""The stages that lead from a State to what the views show."""
