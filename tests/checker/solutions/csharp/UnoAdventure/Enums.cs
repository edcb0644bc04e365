namespace UnoAdventure;

public enum ColorEnum { ColorGreen = 0, ColorRed = 1, ColorBlue = 2, ColorYellow = 3 }
