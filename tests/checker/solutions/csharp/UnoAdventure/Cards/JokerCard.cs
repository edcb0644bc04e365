namespace UnoAdventure;

public class JokerCard : Card
{
    private ushort _penalty;

    public JokerCard(ushort penalty) : base($"Joker{penalty}")
    {
        if (penalty % 2 != 0 || penalty > 8)
            throw new UnoException();
        _penalty = penalty;
    }

    public void UseCapacity(Player actualPlayer, Queue<Player> players, List<Card> deck)
    {
        Player next = players.Dequeue();
        Enumerable.Range(0, _penalty).ToList().ForEach(_ => next.DrawCard(deck));
        players.Enqueue(actualPlayer);
        players.Enqueue(next);
    }
}
