"""Line of sight: one compiled kernel, and the tables that it reads."""
