from unoadventure.bots.simple import first_bot as strong_bot
