namespace UnoAdventure;

public class SpecialCard : Card
{
    public ColorEnum Color { get; }

    public SpecialCard(string cardValue, ColorEnum cardColor) : base(cardValue)
    {
        if (cardValue is not ("Skip" or "PickTwo" or "Reverse"))
            throw new UnoException();
        Color = cardColor;
    }

    public void PickTwoCard(Player actualPlayer, Queue<Player> players, List<Card> deck)
    {
        Player victim = players.Dequeue();
        for (int drawn = 0; drawn < 2; drawn++)
            victim.DrawCard(deck);
        players.Enqueue(actualPlayer);
        players.Enqueue(victim);
    }

    public void SkipCard(Player actualPlayer, Queue<Player> players)
    {
        Player skipped = players.Dequeue();
        players.Enqueue(actualPlayer);
        players.Enqueue(skipped);
    }

    public void ReverseCard(Player actualPlayer, Queue<Player> players)
    {
        var others = new Stack<Player>(players);
        players.Clear();
        while (others.Count > 0)
            players.Enqueue(others.Pop());
        players.Enqueue(actualPlayer);
    }

    public void UseCapacity(Player actualPlayer, Queue<Player> players, List<Card> deck)
    {
        switch (GetCardValue())
        {
            case "PickTwo": PickTwoCard(actualPlayer, players, deck); break;
            case "Skip": SkipCard(actualPlayer, players); break;
            default: ReverseCard(actualPlayer, players); break;
        }
    }
}
