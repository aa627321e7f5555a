"""What keeps the views in step with the State: the session, its scheduler and the workers."""
