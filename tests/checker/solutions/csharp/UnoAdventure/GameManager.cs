namespace UnoAdventure;

public class GameManager
{
    public Queue<Player> Players { get; private set; }
    public List<Card> Deck { get; set; }
    public Stack<Card> DiscardPile { get; private set; }

    public GameManager()
    {
        Players = new Queue<Player>();
        Deck = new List<Card>();
        DiscardPile = new Stack<Card>();
    }

    public void AddPlayer(Player player)
    {
        Players.Enqueue(player);
    }

    public void AddPlayers(Player[] players)
    {
        foreach (Player player in players)
            AddPlayer(player);
    }

    public void CreateDeck()
    {
        Deck.Clear();
        for (int copy = 0; copy < 2; copy++)
        {
            foreach (ColorEnum color in Enum.GetValues<ColorEnum>())
            {
                for (int digit = 0; digit <= 9; digit++)
                    Deck.Add(new BasicCard(digit.ToString(), color));
                foreach (string value in new[] { "Skip", "PickTwo", "Reverse" })
                    Deck.Add(new SpecialCard(value, color));
            }
            for (ushort penalty = 0; penalty <= 8; penalty += 4)
                Deck.Add(new JokerCard(penalty));
        }
    }

    public void ShuffleDeck()
    {
        int rows = (Deck.Count + 4) / 5;
        var grid = new Card[rows, 5];
        for (int i = 0; i < Deck.Count; i++)
            grid[i % rows, i / rows] = Deck[i];
        Deck = grid.Cast<Card>().Where(card => card != null).ToList();
    }

    public Dictionary<Player, int> CountPoints()
    {
        return Players.ToDictionary(player => player, player => player.Hand.Sum(card => card switch
        {
            JokerCard => 50,
            SpecialCard => 20,
            _ => int.Parse(card.GetCardValue()),
        }));
    }

    public void DealCards()
    {
        for (int round = 0; round < 7; round++)
            foreach (Player player in Players)
                player.DrawCard(Deck);
    }

    public Dictionary<Player, int> PlayGame()
    {
        DealCards();
        DiscardPile = new Stack<Card>();
        DiscardPile.Push(new BasicCard("0", ColorEnum.ColorYellow));
        ColorEnum currentColor = ColorEnum.ColorYellow;
        while (true)
        {
            while (Deck.Count > 0)
            {
                Player player = Players.Dequeue();
                int before = DiscardPile.Count;
                Console.WriteLine($"{player.Name} plays");
                if (player.Play(DiscardPile, Deck, Players, currentColor))
                    return CountPoints();
                if (DiscardPile.Count > before)
                    currentColor = Player.ColorOf(DiscardPile.Peek()) ?? player.GetBestColor();
            }
            Card top = DiscardPile.Pop();
            Deck.AddRange(DiscardPile);
            DiscardPile.Clear();
            DiscardPile.Push(top);
            ShuffleDeck();
        }
    }
}
