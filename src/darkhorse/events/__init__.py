"""An event joins a tournament, a game model and a pool."""
