"""Games between two accounts: invitations, chat, spectators, reminders, the check of the dice and the ladder."""
