using System;

#pragma warning disable CS0649 // The native library writes these fields.

namespace Reckon
{
    // The constants and structs of reckon.h that a user does not see. The others are in Events.cs.
    internal static unsafe partial class Native
    {
        internal const uint AbiVersion = 1;
        internal const int MaxActive = 8;
        internal const uint UnsetBits = 0x7FD1A2E5;

        internal enum Sort { Input = 1, Group, TargetInput, Behavior, Type, Priority, Set, Kind, Param }

        [Flags]
        internal enum Forms { Flag = 1, Integer = 2, Number = 4, Duration = 8, Text = 16 }

        internal struct InputInfo
        {
            internal int Size;
            internal InputType Type;
            internal ulong Group;
            internal int ValueCount;
            internal byte IsLazy;
            internal byte IsDerived;
            internal byte HasDefault;
            internal byte IsExact;
        }

        internal struct Param
        {
            internal int Size;
            internal Forms Forms;
            internal long Integer;
            internal double Number;
            internal long Duration;
        }

        internal struct Question
        {
            internal ulong Input;
            internal ulong Target;
            internal ulong AnswerId;
            internal int Row;
            internal int TargetRow;
            internal float Answer;
            internal int Reserved;
        }

        internal struct Refusal
        {
            internal ulong Input;
            internal int Row;
            internal RefusalCause Cause;
        }

        internal struct Events
        {
            internal int Size;
            internal int QuestionCount;
            internal int StoppedCount;
            internal int StartedCount;
            internal int ActiveCount;
            internal int ClaimCount;
            internal int RefusalCount;
            internal int Reserved;
            internal Question* Questions;
            internal Stop* Stopped;
            internal Decision* Started;
            internal Decision* Active;
            internal ClaimRequest* Claims;
            internal Refusal* Refusals;
        }

        internal struct BrainInfo
        {
            internal int Size;
            internal int Reserved;
            internal ulong Bot;
            internal ulong Kind;
            internal long NextReady;
        }

        internal struct Column
        {
            internal ulong Input;
            internal int Count;
            internal int HoldsIds;
            internal IntPtr Cells;
            internal IntPtr HasId;
        }

        internal struct Targets
        {
            internal ulong Group;
            internal int OffsetCount;
            internal int IdCount;
            internal IntPtr Offsets;
            internal IntPtr Ids;
        }

        internal struct Rows
        {
            internal int Size;
            internal int BrainCount;
            internal int ColumnCount;
            internal int GroupCount;
            internal int ClaimOffsetCount;
            internal int ClaimCount;
            internal ulong* Brains;
            internal Column* Columns;
            internal Targets* Groups;
            internal int* ClaimOffsets;
            internal Claim* Claims;
        }

        internal struct LinkOptions
        {
            internal int Size;
            internal int Port;
            internal int AllowEdits;
            internal int MaxClients;
            internal byte* Address;
            internal byte* Token;
        }
    }
}
