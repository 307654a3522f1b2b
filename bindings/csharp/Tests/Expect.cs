using System;
using System.Collections.Generic;

namespace Reckon.Tests
{
    internal static class Expect
    {
        internal static void Equal<T>(T expected, T actual)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, actual))
            {
                throw new InvalidOperationException($"expected\n{expected}\nbut got\n{actual}");
            }
        }

        internal static void True(bool condition) => Equal(true, condition);

        internal static void False(bool condition) => Equal(false, condition);

        internal static void Contains(string part, string? text) =>
            Equal(part, text != null && text.Contains(part, StringComparison.Ordinal) ? part : text);

        /// <summary>Exactly this type, with a message that has the part.</summary>
        internal static T Throws<T>(Action action, string part = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (T error) when (error.GetType() == typeof(T))
            {
                Contains(part, error.Message);
                return error;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}, but nothing was thrown");
        }

        internal static void Fails(Status status, Action action, string part = "") =>
            Equal(status, Throws<ReckonException>(action, part).Status);

        /// <summary>The action is first run to warm it up.</summary>
        internal static void NoAllocation(Action action)
        {
            action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        }
    }
}
