//! The byte that starts each message, the game's `svc_*` and `clc_*`.

/// A client that never asks for a delta is not sent `svc_deltapacketentities`, so that is left out.
#[derive(Clone, Copy, strum::FromRepr)]
#[repr(u8)]
pub(super) enum ServerOpcode {
    Nop = 1,
    Disconnect = 2,
    UpdateStat = 3,
    Sound = 6,
    Print = 8,
    StuffText = 9,
    SetAngle = 10,
    ServerData = 11,
    LightStyle = 12,
    UpdateFrags = 14,
    StopSound = 16,
    Damage = 19,
    SpawnStatic = 20,
    SpawnStaticDelta = 21,
    SpawnBaseline = 22,
    TempEntity = 23,
    SetPause = 24,
    CentrePrint = 26,
    KilledMonster = 27,
    FoundSecret = 28,
    SpawnStaticSound = 29,
    Intermission = 30,
    Finale = 31,
    CdTrack = 32,
    SellScreen = 33,
    SmallKick = 34,
    BigKick = 35,
    UpdatePing = 36,
    UpdateEnterTime = 37,
    UpdateStatLong = 38,
    MuzzleFlash = 39,
    UpdateUserInfo = 40,
    Download = 41,
    PlayerInfo = 42,
    Nails = 43,
    ChokeCount = 44,
    ModelList = 45,
    SoundList = 46,
    PacketEntities = 47,
    MaxSpeed = 49,
    EntityGravity = 50,
    SetInfo = 51,
    ServerInfo = 52,
    UpdatePacketLoss = 53,
    LongModelList = 60,
    SpawnBaselineDelta = 66,
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum ClientOpcode {
    Move = 3,
    StringCommand = 4,
}
