using UnoAdventure;

var game = new GameManager();
Console.WriteLine($"{game.Deck.Count} cards. Press Enter.");
Console.ReadLine();
