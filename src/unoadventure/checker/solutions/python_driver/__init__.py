"""Runs cases with Python classes: a solution's, in a process of its own, or the port's.

Driver.cs is its twin for C#.
"""
