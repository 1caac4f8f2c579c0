"""Vehicles and Guns."""
