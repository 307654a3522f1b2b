using System;
using System.Linq;
using System.Reflection;

namespace Reckon.Tests
{
    /// <summary>Runs each public method of each class whose name ends in "Tests", or else the benchmark.</summary>
    internal static class Program
    {
        /// <summary>The path of the reckon command.</summary>
        internal static string Command { get; private set; } = "";

        /// <summary>A file that reckon-replay wrote.</summary>
        internal static string ReplayFile { get; private set; } = "";

        private static int Main(string[] arguments)
        {
            switch (arguments.Length == 3 ? arguments[0] : null)
            {
                case "test":
                    (Command, ReplayFile) = (arguments[1], arguments[2]);
                    return RunTests();
                case "bench":
                    return Benchmark.Run(arguments[1], arguments[2]);
                default:
                    Console.Error.WriteLine("usage: Tests test RECKON REPLAY_FILE | bench RECKON_REPLAY REPLAY_FILE");
                    return 2;
            }
        }

        private static int RunTests()
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException error)
                {
                    ++failed;
                    Console.WriteLine($"FAILED {test.DeclaringType!.Name}.{test.Name}: {error.InnerException}\n");
                }
            }
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} C# tests passed.");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
