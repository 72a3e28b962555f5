// There is no test framework here, so that the wrapper builds without any package.

using System;
using System.IO;
using Deckbench.Tests;

if (args.Length == 3 && args[0] == "pipe")
{
    Pipe.Run(File.ReadAllText(args[1]), args[2]);
    return 0;
}
if (args.Length == 2 && args[0] == "test")
{
    JsonTests.Run();
    new GameTests(File.ReadAllText(args[1])).Run();
    Console.WriteLine($"C#: {Expect.Passed} expectations hold");
    return 0;
}
Console.Error.WriteLine("usage: Tests test SPIRE_CONTENT_JSON, or Tests pipe CONTENT_JSON SETUP");
return 2;
