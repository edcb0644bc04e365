namespace UnoAdventure;

public class Player
{
    public string Name { get; }
    public Card[] Hand { get; set; }
    public ushort NbCards => (ushort)Hand.Length;

    public Player(string name)
    {
        Name = name;
        Hand = new Card[0];
    }

    public static ColorEnum? ColorOf(Card card) => (card as BasicCard)?.Color ?? (card as SpecialCard)?.Color;

    public Dictionary<ColorEnum, ushort> GetNumberOfCardsByColor()
    {
        var counts = Enum.GetValues<ColorEnum>().ToDictionary(color => color, _ => (ushort)0);
        foreach (Card card in Hand)
            if (ColorOf(card) is ColorEnum color)
                counts[color]++;
        return counts;
    }

    public ColorEnum GetBestColor()
    {
        var counts = GetNumberOfCardsByColor();
        ColorEnum best = ColorEnum.ColorGreen;
        foreach (ColorEnum color in Enum.GetValues<ColorEnum>())
            if (counts[color] > counts[best])
                best = color;
        return best;
    }

    public List<Card>[] GetCardsByColor()
    {
        var lists = new List<Card>[5];
        for (int i = 0; i < lists.Length; i++)
            lists[i] = new List<Card>();
        foreach (Card card in Hand)
            lists[(int?)ColorOf(card) ?? 4].Add(card);
        return lists;
    }

    public int GetMaxIndexCard(List<Card> cards, int start)
    {
        int max = start;
        for (int i = start + 1; i < cards.Count; i++)
            if (String.Compare(cards[i].GetCardValue(), cards[max].GetCardValue(), StringComparison.Ordinal) > 0)
                max = i;
        return max;
    }

    public void SortCardsWithSameColor(List<Card> cards)
    {
        for (int i = 0; i < cards.Count - 1; i++)
        {
            int max = GetMaxIndexCard(cards, i);
            (cards[i], cards[max]) = (cards[max], cards[i]);
        }
    }

    public void SortHand()
    {
        List<Card>[] lists = GetCardsByColor();
        foreach (List<Card> list in lists)
            SortCardsWithSameColor(list);
        Hand = lists.SelectMany(list => list).ToArray();
    }

    public void DrawCard(List<Card> deck)
    {
        Hand = Hand.Append(deck[0]).ToArray();
        deck.RemoveAt(0);
    }

    public void UseCard(Card card, Stack<Card> stack)
    {
        stack.Push(card);
        int index = Array.IndexOf(Hand, card);
        Hand = Hand.Where((held, i) => i != index).ToArray();
    }

    public bool Play(Stack<Card> pile, List<Card> deck, Queue<Player> players, ColorEnum actualColor)
    {
        foreach (Card card in Hand)
        {
            bool sameValue = pile.Count > 0 && card.GetCardValue() == pile.Peek().GetCardValue();
            if (card is JokerCard || ColorOf(card) == actualColor || sameValue)
            {
                UseCard(card, pile);
                if (card is SpecialCard special)
                    special.UseCapacity(this, players, deck);
                else if (card is JokerCard joker)
                    joker.UseCapacity(this, players, deck);
                else
                    players.Enqueue(this);
                return NbCards == 0;
            }
        }
        DrawCard(deck);
        players.Enqueue(this);
        return false;
    }
}
