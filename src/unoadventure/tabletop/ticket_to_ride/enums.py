"""The cities and the colours, numbered as in the spec."""

from enum import Enum


class City(Enum):
    """The 36 cities on the board."""

    Atlanta = 0
    Boston = 1
    Calgary = 2
    Charleston = 3
    Chicago = 4
    Dallas = 5
    Denver = 6
    Duluth = 7
    ElPaso = 8
    KansasCity = 9
    Helena = 10
    Houston = 11
    LasVegas = 12
    LittleRock = 13
    LosAngeles = 14
    Miami = 15
    Montreal = 16
    Nashville = 17
    NewOrleans = 18
    NewYork = 19
    OklahomaCity = 20
    Omaha = 21
    Phoenix = 22
    Pittsburgh = 23
    Portland = 24
    Raleigh = 25
    SaintLouis = 26
    SaltLakeCity = 27
    SanFrancisco = 28
    SantaFe = 29
    SaultSaintMarie = 30
    Seattle = 31
    Toronto = 32
    Vancouver = 33
    Washington = 34
    Winnipeg = 35


class TrainColor(Enum):
    """The colours of cards and routes. Only a card is `Locomotive`, and only a route `Grey`."""

    Red = 0
    Orange = 1
    Yellow = 2
    Green = 3
    Blue = 4
    Purple = 5
    Black = 6
    White = 7
    Locomotive = 8
    Grey = 9


class PlayerColor(Enum):
    """A player is known by their colour."""

    Red = 0
    Blue = 1
    Yellow = 2
    Green = 3
    Black = 4
