using System.Linq;
using System.Threading;
using static Reckon.Tests.Support;

namespace Reckon.Tests
{
    internal static class SquadTests
    {
        private const string Text = @"format = 2
            inputs = { retreat = { default = false }, focus = { type = 'id' } }
            targets.doors.marked = { default = false }
            behavior = [
              { name = 'retreat', weight = 9, considerations = [{ if = 'retreat' }] },
              { name = 'break', weight = 5, targets = 'doors', considerations = [
                { if = 'target.marked or target.id == focus' },
              ] },
              { name = 'guard', targets = 'doors', claim = { limit = 1 } },
              { name = 'idle', weight = 0.01 },
            ]";

        public static void OrdersLastUntilTheyEndOrAreCancelled()
        {
            using var definition = Definition.Parse(Text);
            using var squad = new Squad(definition);
            using var brain = new Brain(definition, 1) { Squad = squad };
            using var senses = new Senses(definition);
            GroupId doors = definition.Group("doors");
            int second = 0;
            bool Runs(string what)
            {
                squad.Settle(Seconds(second += 10));
                senses.Clear();
                senses.AddTarget(doors, 7);
                return definition.Show(brain.Think(Seconds(second), senses).Active) == what;
            }

            squad.Order(definition.Input("retreat"), true, Seconds(5));
            Expect.Equal((true, false), (Runs("retreat"), Runs("retreat")));

            squad.Order(definition.Input(doors, "marked"), 7, true, Timeout.InfiniteTimeSpan);
            squad.Cancel(definition.Input(doors, "marked"), 8);
            Expect.Equal((true, true), (Runs("break 7"), Runs("break 7")));
            squad.Cancel(definition.Input(doors, "marked"));
            Expect.False(Runs("break 7"));

            squad.Order(definition.Input("focus"), 7, System.TimeSpan.MaxValue);
            Expect.Equal((true, true), (Runs("break 7"), Runs("break 7")));
            squad.Cancel(definition.Input("focus"));
            Expect.False(Runs("break 7"));
        }

        public static void OneMemberGetsTheClaim()
        {
            using var definition = Definition.Parse(Text);
            using var squad = new Squad(definition);
            using var batch = new Batch(definition);
            Brain[] brains = { new Brain(definition, 1) { Squad = squad }, new Brain(definition, 2) { Squad = squad } };
            batch.SetTargets(definition.Group("doors"), new[] { 0, 1, 2 }, new ulong[] { 7, 7 });
            batch.Think(Seconds(0), brains);
            Expect.Equal(1, squad.Settle(Seconds(0)));
            Lease lease = squad.GetLeases().Single();
            Expect.Equal((definition.Behavior("guard"), 7UL, 1UL, 1f, true),
                (lease.Behavior, lease.Target, lease.Bot, lease.Score, lease.IsNew));
            Expect.Equal("guard 7, idle", definition.Show(batch.Think(Seconds(1), brains).Active));

            brains[0].Despawn(Seconds(1));
            Expect.Equal(0, squad.GetLeases().Count);
        }

        public static void AGameMayGrantClaimsItself()
        {
            using var definition = Definition.Parse(Text);
            using var brain = new Brain(definition, 1);
            using var senses = new Senses(definition);
            senses.AddTarget(definition.Group("doors"), 7);
            ClaimRequest request = brain.Think(Seconds(0), senses).Claims.Single();
            Expect.Equal((7UL, 1f), (request.Target, request.Score));
            senses.AddClaim(new Claim(request.Behavior, request.Target, ClaimStatus.Granted));
            Expect.Equal("guard 7", definition.Show(brain.Think(Seconds(1), senses).Started));
        }
    }
}
