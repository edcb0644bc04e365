namespace UnoAdventure;

public class BasicCard : Card
{
    public ColorEnum Color;

    public BasicCard(string cardValue, ColorEnum cardColor) : base(cardValue)
    {
        if (cardValue.Length > 1 || !char.IsDigit(cardValue[0]))
            throw new UnoException();
        Color = cardColor;
    }
}
