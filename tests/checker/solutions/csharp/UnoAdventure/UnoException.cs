namespace UnoAdventure;

public class UnoException : Exception { }
