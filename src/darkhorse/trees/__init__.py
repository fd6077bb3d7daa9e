"""C4.5 decision trees (Quinlan, 1993), with the choices that Weka's J48 makes."""
