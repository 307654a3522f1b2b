using System;

namespace Reckon
{
    /// <summary>What sort of mistake the native library found.</summary>
    public enum Status
    {
        Ok = 0,
        /// <summary>An object belongs to another definition.</summary>
        BadHandle = 1,
        /// <summary>A name is unknown, was never looked up, or belongs to another definition.</summary>
        BadName = 2,
        /// <summary>A value is out of range, or a call is out of order.</summary>
        BadArgument = 3,
        ShortArray = 4,
        /// <summary>A definition or a saved state cannot be read, or has mistakes.</summary>
        BadData = 5,
        /// <summary>A think was refused, and the brain is unchanged.</summary>
        Refused = 6,
        /// <summary>A file could not be written, or a link could not be opened.</summary>
        SystemError = 7,
        OutOfMemory = 8,
        /// <summary>The native library is of another release than this assembly.</summary>
        WrongVersion = 9,
    }

    /// <summary>An error of the native library. Its message names the place and the cause.</summary>
    public sealed class ReckonException : Exception
    {
        internal ReckonException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
