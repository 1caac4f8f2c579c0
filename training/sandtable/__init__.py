"""A rough, compiled model of Infantry fighting by day. It is only for training, and decides no real game.

It has fire groups, cowering, ROF, Residual FP, pins, concealment, dummies, routs, rallies, Ambush and Melee. It leaves
out smoke, snipers, Heat of Battle, breakdowns, prisoners and fortifications.
"""
