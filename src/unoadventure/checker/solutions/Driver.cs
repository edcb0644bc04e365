// Sets up a case with a C# solution's classes, by reflection, makes the call, and says what came
// of it. python_driver/ is its twin, and process.py describes the lines that they exchange.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Json;
using System.Text.RegularExpressions;
using System.Threading;
using Json = System.Collections.Generic.Dictionary<string, object>;

/// The solution lacks a class or a member.
class Absent : Exception
{
    public Absent(string name) : base(name) { }
}

/// The solution cannot be called as the spec calls it.
class Misfit : Exception
{
    public Misfit(string problem) : base(problem) { }
}

class NoKeyboard : TextReader
{
    public override int Read() => throw new Misfit("waits for input");
    public override int Peek() => Read();
}

static class Server
{
    const int Tick = 50;
    const int StackSize = 1 << 20;
    static readonly Stream Answers = Console.OpenStandardOutput();

    static void Main()
    {
        var requests = new StreamReader(Console.OpenStandardInput());
        Console.SetIn(new NoKeyboard());
        Console.SetOut(TextWriter.Null);
        Console.SetError(TextWriter.Null);
        Solution solution = null;
        Say(new Json { ["ready"] = true });
        while (requests.ReadLine() is string line)
        {
            var request = (Json)Wire.Read(JsonDocument.Parse(line).RootElement);
            Json answer = null;
            var worker = new Thread(() => answer = solution == null
                ? (solution = new Solution(request)).Survey()
                : new Trial(solution, request).Perform(), StackSize);
            worker.Start();
            // Count ticks rather than read a clock, so that a busy machine does not use up the time.
            var ticksLeft = Convert.ToDouble(request["seconds"]) * 1000 / Tick;
            while (!worker.Join(Tick) && --ticksLeft > 0) { }
            Say(answer ?? new Json { ["kind"] = "late", ["place"] = solution?.LoopsOf((string)request.GetValueOrDefault("part", "")) ?? "" });
            if (answer == null) break;
        }
        Environment.Exit(0);
    }

    static void Say(Json answer)
    {
        Answers.Write(Encoding.ASCII.GetBytes($"\n@uno {Wire.Write(answer)}\n"));
        Answers.Flush();
    }
}

/// JSON, without the serializer, which is slow to start.
static class Wire
{
    public static object Read(JsonElement json) => json.ValueKind switch
    {
        JsonValueKind.Object => json.EnumerateObject().ToDictionary(it => it.Name, it => Read(it.Value)),
        JsonValueKind.Array => json.EnumerateArray().Select(Read).ToList(),
        JsonValueKind.String => json.GetString(),
        JsonValueKind.Number => json.TryGetInt32(out var whole) ? whole : (object)json.GetDouble(),
        JsonValueKind.Null => null,
        _ => json.ValueKind == JsonValueKind.True,
    };

    public static string Write(object value) => value switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string text => $"\"{string.Concat(text.Select(Escaped))}\"",
        Json json => $"{{{string.Join(",", json.Select(it => $"{Write(it.Key)}:{Write(it.Value)}"))}}}",
        IEnumerable items => $"[{string.Join(",", items.Cast<object>().Select(Write))}]",
        _ => value.ToString(),
    };

    static string Escaped(char each) =>
        each is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)each:x4}" : each.ToString();

    public static List<string> Texts(this Json json, string key) =>
        json.TryGetValue(key, out var list) ? ((List<object>)list).Cast<string>().ToList() : new();
}

/// Redirects calls in the built solution to StandIns.cs, by changing five bytes for each.
static class Patch
{
    // In the metadata, a signature is a row of bytes: its kind, the number of parameters, the type
    // that is returned, and then the parameters. These are patterns for those bytes, in decimal.
    const string OfAnInstance = "32", Void = "1", Text = "14", AnyEnum = "17 .*", SmallInteger = "[5-9]";
    static readonly Dictionary<string, string> Signatures = new()
    {
        ["Card.GetCardValue"] = Signature(returns: Text),
        ["Card..ctor"] = Signature(returns: Void, Text),
        ["BasicCard..ctor"] = Signature(returns: Void, Text, AnyEnum),
        ["SpecialCard..ctor"] = Signature(returns: Void, Text, AnyEnum),
        ["JokerCard..ctor"] = Signature(returns: Void, SmallInteger),
    };

    static string Signature(string returns, params string[] parameters) =>
        string.Join(" ", new[] { OfAnInstance, $"{parameters.Length}", returns }.Concat(parameters));

    /// False if the file is not the solution's.
    public static bool Apply(string file, List<string> repaired)
    {
        var bytes = File.ReadAllBytes(file);
        using var image = new PEReader(new MemoryStream(bytes));
        if (!image.HasMetadata) return false;
        var tables = image.GetMetadataReader();
        var methods = tables.MethodDefinitions.ToDictionary(it => it, tables.GetMethodDefinition);
        var standIns = methods.Where(it => Owner(it.Value) == "UnoCheckStandIns").ToList();
        if (standIns.Count == 0) return false;

        foreach (var called in tables.MemberReferences) // What pauses, or needs a real terminal.
        {
            var member = tables.GetMemberReference(called);
            var owner = member.Parent.Kind == HandleKind.TypeReference
                ? tables.GetString(tables.GetTypeReference((TypeReferenceHandle)member.Parent).Name) : "";
            var standIn = standIns.Find(it => it.Value.Name == member.Name && it.Value.Signature == member.Signature).Key;
            if (owner is "Console" or "Thread" or "Task" && !standIn.IsNil) Redirect(OpCodes.Call, called, standIn);
        }
        foreach (var (called, method) in methods)
        {
            var (owner, name) = (Owner(method), tables.GetString(method.Name));
            var signature = string.Join(" ", tables.GetBlobBytes(method.Signature));
            if (!Signatures.TryGetValue($"{owner}.{name}", out var wanted) || !Regex.IsMatch(signature, $"^{wanted}$")) continue;
            if (name == "GetCardValue")
            {
                Redirect(OpCodes.Callvirt, called, StandIn("ValueOf"));
                // If it is virtual, a plain call comes from an override, and would lead back to that.
                if (!method.Attributes.HasFlag(MethodAttributes.Virtual)) Redirect(OpCodes.Call, called, StandIn("ValueOf"));
            }
            else if (repaired.Contains(owner))
            {
                Redirect(OpCodes.Newobj, called, StandIn($"New{owner}"));
                if (owner == "Card") Redirect(OpCodes.Call, called, StandIn("BaseCard"));
            }
        }
        File.WriteAllBytes(file, bytes);
        return true;

        string Owner(MethodDefinition method) => tables.GetString(tables.GetTypeDefinition(method.GetDeclaringType()).Name);

        EntityHandle StandIn(string name) => standIns.Find(it => tables.GetString(it.Value.Name) == name).Key;

        void Redirect(OpCode code, EntityHandle called, EntityHandle standIn)
        {
            var old = Instruction(code, called);
            for (var at = 6; at < image.PEHeaders.MetadataStartOffset; at++) // The code comes before the metadata.
            {
                var isConstrained = bytes[at - 6] == 0xFE && bytes[at - 5] == 0x16; // That prefix needs its callvirt.
                if (!isConstrained && bytes.AsSpan(at).StartsWith(old)) Instruction(OpCodes.Call, standIn).CopyTo(bytes, at);
            }
        }

        static byte[] Instruction(OpCode code, EntityHandle method) =>
            BitConverter.GetBytes(MetadataTokens.GetToken(method)).Prepend((byte)code.Value).ToArray();
    }
}

/// Makes the cards of a class that has failed, so that its slip does not cost the parts that follow.
static class Repair
{
    public static readonly ConditionalWeakTable<object, string> Values = new();
    public static Action<object> OnRead;

    /// Run the constructor, swallow its exception, and force the spec's fields. A base class is given its card.
    public static object Make(Type type, object card, object[] given)
    {
        card ??= RuntimeHelpers.GetUninitializedObject(type);
        try
        {
            var constructor = Trial.Constructor(type, given);
            constructor.Invoke(card, Trial.Fit(given, constructor));
        }
        catch (Exception) { }
        var value = type.Name == "JokerCard" ? $"Joker{given[0]}" : (string)given[0];
        Values.AddOrUpdate(card, value);
        for (var owner = type; owner != null; owner = owner.BaseType)
            foreach (var field in owner.GetFields(Solution.Own).Where(it => !it.IsStatic))
            {
                var name = field.Name.ToLowerInvariant();
                if (field.FieldType == typeof(string) && name.Contains("value")) field.SetValue(card, value);
                if (field.FieldType.Name == "ColorEnum" && given.Length > 1) field.SetValue(card, given[1]);
                if (field.FieldType.IsPrimitive && name.Contains("penalty") && given[0] is int)
                    field.SetValue(card, Convert.ChangeType(given[0], field.FieldType));
            }
        return card;
    }

    /// Every call of GetCardValue in the solution comes here.
    public static string Read(Type cardClass, object card)
    {
        OnRead?.Invoke(card);
        if (Values.TryGetValue(card ?? throw new NullReferenceException(), out var value)) return value;
        var method = cardClass.GetMethod("GetCardValue", Solution.Own, Type.EmptyTypes);
        return (string)method.Invoke(card, BindingFlags.DoNotWrapExceptions, null, null, null);
    }
}

/// The compiled solution, and what can be told of it without running it.
class Solution
{
    public const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
    static readonly Dictionary<short, OpCode> Codes = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value);

    static readonly Dictionary<Type, string> Keywords = new()
    {
        [typeof(void)] = "void", [typeof(bool)] = "bool", [typeof(string)] = "string", [typeof(object)] = "object",
        [typeof(byte)] = "byte", [typeof(short)] = "short", [typeof(ushort)] = "ushort", [typeof(char)] = "char",
        [typeof(int)] = "int", [typeof(uint)] = "uint", [typeof(long)] = "long", [typeof(ulong)] = "ulong",
    };

    public readonly Json Methods;
    public readonly string Folder;
    public readonly List<string> Repaired;
    readonly Type[] types;
    readonly Dictionary<string, Type> classes;

    public Solution(Json greeting)
    {
        (Methods, Folder) = ((Json)greeting["methods"], (string)greeting["folder"]);
        Repaired = greeting.Texts("repaired");
        types = Directory.GetFiles((string)greeting["built"], "*.dll").Where(file => Patch.Apply(file, Repaired)).ToList()
            .SelectMany(file => Assembly.LoadFrom(file).GetTypes()).ToArray();
        var fullestFirst = types.OrderBy(it => it.IsNested).ThenByDescending(it => it.GetMembers(Own).Length).ToList();
        classes = greeting.Texts("classes").ToDictionary(name => name, name => fullestFirst.Find(it => it.Name == name));
        foreach (var standIns in types.Where(it => it.Name == "UnoCheckStandIns"))
        {
            standIns.GetField("Make").SetValue(null, (string name, object card, object[] given) =>
                Repair.Make(Class(name), card, given.Select((it, index) => index == 0 ? it : Enum.ToObject(Class("ColorEnum"), it)).ToArray()));
            standIns.GetField("Read").SetValue(null, (object card) => Repair.Read(Class("Card"), card));
        }
    }

    public Type Class(string name) => classes[name] ?? throw new Absent(name);

    public bool Is(object value, string name) => classes[name]?.IsInstanceOfType(value) == true;

    /// Those of that name, the class's own before those that it inherits.
    public static IEnumerable<MemberInfo> Members(Type type, string name) =>
        type == null ? Array.Empty<MemberInfo>() : type.GetMember(name, Own).Concat(Members(type.BaseType, name));

    /// Of several overloads, the spec's, or else one that takes as many arguments.
    public MethodInfo Method(string part)
    {
        var method = (Json)Methods[part];
        var wanted = Regex.Replace((string)method["parameters"], @" \w+(?=,|$)", "");
        return Members(classes[(string)method["owner"]], (string)method["name"]).OfType<MethodInfo>()
            .OrderBy(it => string.Join(", ", it.GetParameters().Select(each => Written(each.ParameterType))) != wanted)
            .ThenBy(it => it.GetParameters().Length != method.Texts("arguments").Count).FirstOrDefault();
    }

    public Json Survey()
    {
        var (unwritten, reaches) = (new Json(), new Json());
        var methods = Methods.Keys.ToDictionary(part => part, Method);
        foreach (var (name, type) in classes)
        {
            if (type == null) unwritten[name] = "absent";
            else if (type.IsEnum ? Enum.GetNames(type).Length == 0 : type.GetConstructors(Own).All(IsEmpty))
                unwritten[name] = "empty";
        }
        foreach (var (part, method) in methods)
        {
            if (method == null || IsEmpty(method)) unwritten[part] = method == null ? "absent" : "empty";
            var reached = Reach(method);
            reaches[part] = methods.Where(it => it.Value != null && reached.ContainsKey(Key(it.Value)))
                .Select(it => it.Key).ToList();
        }
        var (bases, members) = (new Json(), new Json());
        foreach (var type in types.Concat(classes.Values.Where(it => it != null)))
            bases[type.Name] = Lineage(type).Select(it => it.Name).ToList();
        foreach (var (name, type) in classes)
            members[name] = Lineage(type).SelectMany(it => it.GetMembers(Own))
                .Where(it => it is ConstructorInfo ? it.DeclaringType == type : it is not Type)
                .GroupBy(it => it is ConstructorInfo ? name : it.Name)
                .ToDictionary(it => it.Key, it => (object)it.Select(Declaration).ToList());
        return new Json { ["unwritten"] = unwritten, ["reaches"] = reaches, ["bases"] = bases, ["members"] = members, ["is_csharp"] = true };
    }

    IEnumerable<Type> Lineage(Type type) =>
        types.Contains(type) ? Lineage(type.BaseType).Prepend(type) : Array.Empty<Type>();

    /// A member as C# declares it, less the words that make no difference to a caller.
    static string Declaration(MemberInfo member)
    {
        static string Access(MethodBase it) => it.IsPublic ? "public " : it.IsPrivate ? "private " : it.IsAssembly ? "internal " : "protected ";
        static string Static(bool isStatic) => isStatic ? "static " : "";
        if (member is FieldInfo field)
            return $"{(field.IsPublic ? "public " : "private ")}{Static(field.IsStatic)}{Written(field.FieldType)} {field.Name}";
        if (member is PropertyInfo property)
        {
            var accessors = property.GetAccessors(true).OrderBy(it => it.Name).ToList();
            var widest = accessors.Find(it => it.IsPublic) ?? accessors[0];
            var listed = accessors.Select(it => (Access(it) == Access(widest) ? "" : Access(it))
                + (it.ReturnParameter.GetRequiredCustomModifiers().Length > 0 ? "init" : it.Name[..3]));
            return $"{Access(widest)}{Static(widest.IsStatic)}{Written(property.PropertyType)} {property.Name} {{ {string.Join("; ", listed)}; }}";
        }
        if (member is not MethodBase method) return member.Name;
        var name = method is MethodInfo it ? $"{Written(it.ReturnType)} {it.Name}" : method.DeclaringType.Name;
        var parameters = method.GetParameters().Select(each => $"{Written(each.ParameterType)} {each.Name}");
        return $"{Access(method)}{Static(method.IsStatic)}{name}({string.Join(", ", parameters)})";
    }

    static string Written(Type type) => type switch
    {
        { IsByRef: true } => $"ref {Written(type.GetElementType())}",
        { IsArray: true } => $"{Written(type.GetElementType())}[{new string(',', type.GetArrayRank() - 1)}]",
        { IsGenericType: true } => $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Written))}>",
        _ => Keywords.GetValueOrDefault(type, type.Name),
    };

    static (Module, int) Key(MethodBase method) => (method.Module, method.MetadataToken);

    /// Follow every call that a method can make: into helpers, lambdas, iterators, overrides, and
    /// the tables of delegates that constructors fill. By reflection, it could call anything.
    public Dictionary<(Module, int), string> Reach(MethodBase method, Dictionary<(Module, int), string> reached = null)
    {
        reached ??= new();
        if (method == null || !reached.TryAdd(Key(method), method.Name) || !types.Any(it => it.Module == method.Module)) return reached;
        var used = Instructions(method).Select(it => it.Member).Where(it => it?.DeclaringType != null).ToList();
        var next = used.OfType<MethodBase>().ToList();
        next.AddRange(used.Where(it => it is FieldInfo).SelectMany(it => it.DeclaringType.GetConstructors(Own)));
        if (next.Any(it => it.DeclaringType.Namespace == "Microsoft.CSharp.RuntimeBinder" || it.Name == "GetMethod"))
            next.AddRange(types.SelectMany(type => type.GetMethods(Own)));
        if (method.GetCustomAttribute<StateMachineAttribute>() is { } iterator)
            next.AddRange(iterator.StateMachineType.GetMethods(Own));
        if (method.IsVirtual)
            next.AddRange(types.Where(method.DeclaringType.IsAssignableFrom)
                .SelectMany(type => type.GetMethods(Own)).Where(it => it.Name == method.Name));
        next.ForEach(callee => Reach(callee, reached));
        return reached;
    }

    /// .NET does not tell where another thread is, so name each loop of the method: a jump backwards.
    public string LoopsOf(string part)
    {
        if (!Methods.ContainsKey(part) || Method(part) is not { } method) return "";
        using var image = new PEReader(File.OpenRead(method.Module.Assembly.Location));
        var embedded = image.ReadDebugDirectory().Where(it => it.Type == DebugDirectoryEntryType.EmbeddedPortablePdb);
        if (!embedded.Any()) return "";
        var symbols = image.ReadEmbeddedPortablePdbDebugDirectoryData(embedded.First()).GetMetadataReader();
        var points = symbols.GetMethodDebugInformation(MetadataTokens.MethodDefinitionHandle(method.MetadataToken))
            .GetSequencePoints().Where(it => !it.IsHidden).ToList();
        var bytes = method.GetMethodBody().GetILAsByteArray();
        var lines = Instructions(method)
            .Where(it => it.Code.OperandType == OperandType.ShortInlineBrTarget ? (sbyte)bytes[it.At] < 0
                : it.Code.OperandType == OperandType.InlineBrTarget && BitConverter.ToInt32(bytes, it.At) < 0)
            .Select(jump => points.Last(it => it.Offset < jump.At).StartLine).Distinct().OrderBy(it => it).ToList();
        if (lines.Count == 0) return "";
        var file = Path.GetRelativePath(Folder, symbols.GetString(symbols.GetDocument(points[0].Document).Name)).Replace('\\', '/');
        return lines.Count == 1 ? $": look at the loop ({file}, line {lines[0]})"
            : $": look at the loops ({file}, lines {string.Join(", ", lines)})";
    }

    /// Whether the body only returns null, throws "not implemented" or calls a base constructor.
    static bool IsEmpty(MethodBase method) => Instructions(method).All(it => it.Member is MethodBase callee
        ? callee.DeclaringType == typeof(NotImplementedException) || callee.IsConstructor && it.Code == OpCodes.Call
        : Regex.IsMatch(it.Code.Name, @"^(nop|ret|throw|ldnull|ldstr|br\.s|(ld|st)loc\.0|ldarg\..)$"));

    /// `At` is the place of the operand.
    static IEnumerable<(OpCode Code, int At, MemberInfo Member)> Instructions(MethodBase method)
    {
        var bytes = method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
        var ofType = method.DeclaringType.GetGenericArguments();
        var ofMethod = method.IsGenericMethod ? method.GetGenericArguments() : null;
        for (var at = 0; at < bytes.Length;)
        {
            var code = Codes[bytes[at] == 0xFE ? (short)(0xFE00 | bytes[at + 1]) : bytes[at]];
            at += code.Size;
            yield return (code, at, code.OperandType is OperandType.InlineMethod or OperandType.InlineField
                ? method.Module.ResolveMember(BitConverter.ToInt32(bytes, at), ofType, ofMethod) : null);
            at += code.OperandType switch
            {
                OperandType.InlineNone => 0,
                OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                OperandType.InlineVar => 2,
                OperandType.InlineI8 or OperandType.InlineR => 8,
                OperandType.InlineSwitch => 4 + 4 * BitConverter.ToInt32(bytes, at),
                _ => 4,
            };
        }
    }
}

/// One case.
class Trial
{
    const int MostShown = 1000, MostReads = 20_000;
    const BindingFlags Unwrapped = BindingFlags.DoNotWrapExceptions;
    static readonly string[] Colors = { "ColorGreen", "ColorRed", "ColorBlue", "ColorYellow" };
    static readonly Json GameMembers = new() { ["queue"] = "Players", ["deck"] = "Deck", ["pile"] = "DiscardPile" };

    readonly Solution solution;
    readonly Json given;
    readonly string part;
    readonly Json players = new();
    List<object> ownCards;
    object played;

    public Trial(Solution solution, Json given) =>
        (this.solution, this.given, part) = (solution, given, (string)given["part"]);

    string Actor => (string)given.GetValueOrDefault("actor", "Alice");

    static Json Problem(string kind, string problem) => new() { ["kind"] = kind, ["problem"] = problem };

    public Json Perform()
    {
        try
        {
            var prototype = (Json)solution.Methods.GetValueOrDefault(part);
            return prototype != null ? Call(prototype) : Construct();
        }
        catch (Exception error)
        {
            var reply = Describe(error);
            // After a game has crashed, its pile tells how far it was right.
            try { if (played != null) reply["pile"] = Shown(Get(played, "DiscardPile")); }
            catch (Exception) { }
            return reply;
        }
    }

    Json Describe(Exception error)
    {
        while (error is TypeInitializationException { InnerException: { } cause }) error = cause;
        var frame = new StackTrace(error, true).GetFrames()
            .FirstOrDefault(it => it.GetFileName()?.StartsWith(solution.Folder) == true);
        var file = frame == null ? "" : Path.GetRelativePath(solution.Folder, frame.GetFileName());
        var place = frame == null ? "" : $" ({file.Replace('\\', '/')}, line {frame.GetFileLineNumber()})";
        var message = error.Message.StartsWith("Exception of type") ? "" : $": {Cut(error.Message, 300)}";
        var thrown = $"throws {error.GetType().Name}{message}{place}";
        if (error is Absent)
            return new Json(Problem("unwritten", $"is incomplete: there is no {error.Message}")) { ["absent"] = error.Message };
        if (error is Misfit) return Problem("crashed", error.Message + place);
        if (error is OutOfMemoryException) return Problem("stopped", $"runs out of memory{place}");
        if (error is NotImplementedException || Regex.IsMatch(message, "(?i)not.?implemented"))
            return Problem("unwritten", thrown);
        for (var type = error.GetType(); type != null; type = type.BaseType)
            if (type.Name == "UnoException") return Problem("refused", thrown);
        return Problem("crashed", thrown);
    }

    // The parts that are classes.

    Json Construct()
    {
        if (part == "ColorEnum")
            return Colors.ToDictionary(name => name, name => (object)Convert.ToInt64(Color(name)));
        if (part == "Player") return Holder(New(part, given["name"]), New(part, "another player"), "Hand", "Name", "Hand", "NbCards");
        if (part == "GameManager") return Holder(New(part), New(part), "Deck", "Players", "Deck", "DiscardPile");
        var isColored = given.TryGetValue("color", out var color);
        var card = isColored ? New(part, given["value"], Color((string)color)) : New(part, given["value"]);
        if (given.TryGetValue("next_card", out var next)) _ = part == "Card" ? New(part, next) : Card((string)next);
        var members = isColored ? Members(card, "GetCardValue()", "Color") : Members(card, "GetCardValue()");
        if (part == "JokerCard") members["_penalty"] = Shown(Penalty(card) ?? given["value"]);
        return members;
    }

    Json Holder(object holder, object other, string assigned, params string[] names)
    {
        Members(holder, names); // A count that is remembered once read would go stale.
        var cards = given.Texts(assigned.ToLowerInvariant());
        if (cards.Count > 0) Set(holder, assigned, Cards(cards));
        bool IsShared(string name) => Get(other, name) is ICollection theirs
            && (theirs == Get(holder, name) && theirs is not Array
                || cards.Count > 0 && name == assigned && Wire.Write(Shown(theirs)) == Wire.Write(cards));
        return names.FirstOrDefault(IsShared) is { } shared ? new Json { ["shared"] = shared } : Members(holder, names);
    }

    static object Penalty(object joker) => Member(joker, "_penalty") == null ? null : Get(joker, "_penalty");

    Json Members(object owner, params string[] names) =>
        names.ToDictionary(name => name, name => Shown(Get(owner, name.TrimEnd('(', ')'))));

    // The parts that are methods.

    Json Call(Json prototype)
    {
        var isGame = (string)prototype["owner"] == "GameManager";
        var hands = given.GetValueOrDefault("hands") as Json ?? new Json();
        foreach (var name in hands.Keys) players[name] = New("Player", name);
        var game = isGame || given.ContainsKey("own_cards") ? Game(Named("queue")) : null;
        if (given.ContainsKey("own_cards"))
        {
            Get(game, "CreateDeck");
            ownCards = ((IEnumerable)Get(game, "Deck")).Cast<object>().ToList();
        }
        var values = new Json();
        if (given.TryGetValue("card", out var card)) values["card"] = Card((string)card);
        var target = isGame ? game : values.GetValueOrDefault("card") ?? players.GetValueOrDefault(Actor);
        var method = given.ContainsKey("only_set_up") ? null : solution.Method(part) ?? throw new Absent(part);
        if (given.ContainsKey("earlier") && method != null)
        {
            Deal(game, _ => given.Texts("earlier"), given.Texts("earlier"));
            method.Invoke(target, Unwrapped, null, Fit(Array.Empty<object>(), method), null);
        }
        Deal(isGame ? game : null, hands.Texts, given.Texts("deck"));

        var listed = new[] { "deck", "pile", "cards", "queue" }.Where(given.ContainsKey).ToList();
        object returned = null, unsorted = part == "SortHand" ? Get(target, "Hand") : null;
        if (method == null && !isGame) listed.ForEach(key => values[key] = Argument(key));
        if (method != null)
        {
            var keys = prototype.Texts("arguments");
            var arguments = Fit(keys.Select(Argument).ToArray(), method);
            if (given.ContainsKey("watch_sort")) return WatchSort(method, target, arguments);
            played = part == "PlayGame" ? game : null;
            returned = method.Invoke(target, Unwrapped, null, arguments.ToArray(), null);
            if (!isGame) listed.ForEach(key => values[key] = arguments[keys.IndexOf(key)]);
        }
        if (isGame) listed.ForEach(key => values[key] = Get(game, (string)GameMembers[key]));

        var reply = values.ToDictionary(it => it.Key, it => Shown(it.Value));
        if (given.ContainsKey("hands"))
            reply["hands"] = players.ToDictionary(it => it.Key, it => Shown(Get(it.Value, "Hand")));
        if (method == null) return reply;
        if (unsorted is Array { Length: > 1 } && unsorted == Get(target, "Hand"))
            reply["Hand"] = "the old array, where the spec asks for a new one";
        var stale = players.Where(it => IsMiscounted(it.Value)).ToList();
        if (stale.Count > 0) reply["counts"] = stale.ToDictionary(it => it.Key, it => Shown(Get(it.Value, "NbCards")));
        if ((string)prototype["returns"] != "void") reply["returned"] = Shown(returned);
        return reply;
    }

    /// Return what sorting.py needs to know. The list is looked at whenever a card's value is read.
    Json WatchSort(MethodInfo sort, object player, object[] arguments)
    {
        var cards = ((IEnumerable)arguments[0]).Cast<object>();
        var places = cards.Select((card, place) => (card, place)).ToDictionary(it => it.card, it => it.place, ReferenceEqualityComparer.Instance);
        var (steps, reads) = (new List<List<int>> { places.Values.ToList() }, new List<int>());
        Repair.OnRead = read =>
        {
            if (reads.Count < MostReads) reads.Add(places.GetValueOrDefault(read));
            var order = cards.Select(card => card == null ? -1 : places.GetValueOrDefault(card, -1)).ToList();
            if (!order.SequenceEqual(steps[^1]) && order.OrderBy(it => it).SequenceEqual(steps[0]) && steps.Count < places.Count)
                steps.Add(order);
        };
        try { sort.Invoke(player, Unwrapped, null, arguments, null); }
        finally { Repair.OnRead = null; }
        return new Json { ["steps"] = steps, ["reads"] = reads, ["names"] = solution.Reach(sort).Values };
    }

    void Deal(object game, Func<string, List<string>> handOf, List<string> deck)
    {
        foreach (var (name, player) in players.Where(it => handOf(it.Key).Count > 0 || Get(it.Value, "Hand") == null))
            Set(player, "Hand", Cards(handOf(name)));
        if (game != null && deck.Count > 0) Set(game, "Deck", Cards(deck));
    }

    static bool IsMiscounted(object player)
    {
        try
        {
            return Convert.ToInt32(Get(player, "NbCards")) != ((ICollection)Get(player, "Hand")).Count;
        }
        catch (Exception)
        {
            return false;
        }
    }

    object Argument(string key) => key switch
    {
        "actor" => players[Actor],
        "held" => ((IList)Get(players[Actor], "Hand"))[(int)given[key]],
        "queue" or "newcomers" => Named(key),
        "color" => Color((string)given[key]),
        "start" => given[key],
        _ => Cards(given.Texts(key)),
    };

    List<object> Named(string key) => given.Texts(key).Select(name => players[name]).ToList();

    /// Seat the players through AddPlayer, or behind its back if it does not work.
    object Game(List<object> queue)
    {
        var game = New("GameManager");
        foreach (string name in GameMembers.Values) // One that the constructor forgot costs only that part.
            if (Member(game, name) != null && Get(game, name) == null) Set(game, name, new List<object>());
        try
        {
            queue.ForEach(player => solution.Method("AddPlayer").Invoke(game, new[] { player }));
        }
        catch (Exception) { }
        var seated = Get(game, "Players");
        if (((IEnumerable)seated).Cast<object>().SequenceEqual(queue)) return game;
        Get(seated, "Clear");
        queue.ForEach(player => seated.GetType().GetMethod("Enqueue").Invoke(seated, new[] { player }));
        return game;
    }

    // From text to the solution's objects, and back.

    object New(string name, params object[] arguments)
    {
        var type = solution.Class(name);
        if (type.IsAbstract) throw new Misfit($"cannot be made, since {name} is abstract");
        var constructor = Constructor(type, arguments);
        return solution.Repaired.Contains(name) ? Repair.Make(type, null, arguments)
            : constructor.Invoke(Unwrapped, null, Fit(arguments, constructor), null);
    }

    public static ConstructorInfo Constructor(Type type, object[] arguments) =>
        type.GetConstructors(Solution.Own).Where(it => !it.IsStatic)
            .OrderBy(it => it.GetParameters().Length != arguments.Length)
            .ThenByDescending(it => it.GetParameters().Zip(arguments).Count(pair => Fits(pair.Second, pair.First.ParameterType)))
            .FirstOrDefault() ?? throw new Misfit("has no constructor");

    static bool Fits(object value, Type type) => type.IsInstanceOfType(value) || value is int && type.IsPrimitive;

    public static object[] Fit(object[] arguments, MethodBase method)
    {
        var wanted = method.GetParameters();
        if (wanted.Length < arguments.Length || !wanted.Skip(arguments.Length).All(it => it.IsOptional))
            throw new Misfit($"takes {wanted.Length} parameters, where the spec has {arguments.Length}");
        return wanted.Select((it, index) =>
            index < arguments.Length ? Fit(arguments[index], it.ParameterType, it.Name) : it.DefaultValue).ToArray();
    }

    /// Make a list into whichever collection is wanted, and a number into the wanted kind.
    static object Fit(object value, Type type, string name)
    {
        var element = type.GetElementType() ?? type.GenericTypeArguments.FirstOrDefault();
        if (value is List<object> items && element != null && items.All(it => it == null || element.IsInstanceOfType(it)))
        {
            var array = Array.CreateInstance(element, items.Count);
            ((ICollection)items).CopyTo(array, 0);
            var made = type.IsInterface ? typeof(List<>).MakeGenericType(element) : type;
            return type.IsArray ? array : Activator.CreateInstance(made, new object[] { array });
        }
        if (!Fits(value, type)) throw new Misfit($"has a type for {name} that is not the spec's");
        return value is int ? Convert.ChangeType(value, type) : value;
    }

    /// Read a field, a property or a method without arguments.
    static object Get(object owner, string name) => Member(owner, name) switch
    {
        _ when name == "GetCardValue" && Repair.Values.TryGetValue(owner, out var repaired) => repaired,
        FieldInfo field => field.GetValue(owner),
        PropertyInfo property => property.GetValue(owner, Unwrapped, null, null, null),
        MethodInfo method => method.Invoke(owner, Unwrapped, null, Fit(Array.Empty<object>(), method), null),
        _ => throw new Absent(name),
    };

    static void Set(object owner, string name, object value)
    {
        var member = Member(owner, name) ?? throw new Absent(name);
        if (member is PropertyInfo { CanWrite: false }) member = Member(owner, $"<{name}>k__BackingField");
        if (member is FieldInfo field) field.SetValue(owner, Fit(value, field.FieldType, name));
        else if (member is PropertyInfo { CanWrite: true } property)
            property.SetValue(owner, Fit(value, property.PropertyType, name), Unwrapped, null, null, null);
        else throw new Misfit($"has no setter for {name}");
    }

    static MemberInfo Member(object owner, string name) => Solution.Members(owner.GetType(), name).FirstOrDefault();

    /// A colour with an odd name is known by its value.
    object Color(string name)
    {
        var type = solution.Class("ColorEnum");
        var colors = type.IsEnum ? Enum.GetValues(type).Cast<object>() : Array.Empty<object>();
        return type.GetField(name)?.GetValue(null) ?? colors.FirstOrDefault(it => ColorName(it) == name) ?? throw new Absent(name);
    }

    static string ColorName(object color)
    {
        var byValue = color is Enum && !Colors.Contains($"{color}") ? Colors.ElementAtOrDefault(Convert.ToInt32(color)) : null;
        return byValue != null && color.GetType().Name == "ColorEnum" && !Enum.IsDefined(color.GetType(), byValue) ? byValue : $"{color}";
    }

    List<object> Cards(List<string> texts) => texts.Select(text => text == "" ? null : Card(text)).ToList();

    object Card(string text)
    {
        if (ownCards != null)
        {
            var index = ownCards.FindIndex(it => text.Equals(Shown(it)));
            var card = ownCards[index];
            ownCards.RemoveAt(index);
            return card;
        }
        if (text.StartsWith("Joker")) return New("JokerCard", int.Parse(text[5..]));
        var color = Color(Colors["GRBY".IndexOf(text[0])]);
        return New(char.IsDigit(text[1]) ? "BasicCard" : "SpecialCard", text[1..], color);
    }

    string Face(object card) => Cut(Get(card, "GetCardValue")?.ToString() ?? "null", 40);

    string Colored(object card)
    {
        var (face, color) = (Face(card), ColorName(Get(card, "Color")));
        var text = (Colors.Contains(color) ? color[5] : '?') + face;
        var isNumber = face != "" && face.All(char.IsDigit);
        return solution.Is(card, "SpecialCard") != isNumber ? text : $"{card.GetType().Name}({text})";
    }

    static string Cut(string text, int length) => text[..Math.Min(text.Length, length)];

    object Shown(object value) => Shown(value, 3);

    object Shown(object value, int depth) => value switch
    {
        null or bool or byte or short or ushort or int or uint or long or ulong => value,
        Enum => Cut(ColorName(value), 80),
        string text => $"\"{Cut(text, 80)}\"", // A name is not a player, nor "ColorRed" a colour.
        _ when solution.Is(value, "JokerCard") => Penalty(value) is { } penalty && Face(value) != $"Joker{penalty}"
            ? $"{Face(value)}(_penalty {penalty})" : Face(value),
        _ when solution.Is(value, "BasicCard") || solution.Is(value, "SpecialCard") => Colored(value),
        _ when solution.Is(value, "Player") =>
            players.FirstOrDefault(it => ReferenceEquals(it.Value, value)).Key ?? "a stranger",
        IDictionary entries when depth > 0 => entries.Keys.Cast<object>().Take(MostShown)
            .GroupBy(key => $"{Shown(key, 0)}").ToDictionary(it => it.Key, it => Shown(entries[it.First()], depth - 1)),
        IEnumerable items when depth > 0 => InOrder(items).Select(it => Shown(it, depth - 1)).ToList(),
        _ => $"a {value.GetType().Name}",
    };

    /// A stack gives its top first, and a case has it last.
    static IEnumerable<object> InOrder(IEnumerable items)
    {
        var shown = items.Cast<object>().Take(MostShown);
        return items.GetType().Name == "Stack`1" ? shown.Reverse() : shown;
    }
}
