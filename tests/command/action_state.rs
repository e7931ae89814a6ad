//! The published vectors are true of the codec.

use fracas_runtime::{ActionState, ActionStateError};
use serde_json::Value;

fn vectors(group: &str) -> Vec<(Vec<u8>, Value)> {
    let file = include_str!("../../schemas/action-state.vectors.json");
    let file: Value = serde_json::from_str(file).expect("JSON");
    let with_bytes = |vector: &Value| {
        let hex = vector["hex"].as_str().expect("text");
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).expect("hexadecimal");
        ((0..hex.len()).step_by(2).map(byte).collect(), vector.clone())
    };
    file[group].as_array().expect("a list").iter().map(with_bytes).collect()
}

#[test]
fn valid_vectors_decode_and_encode_again_but_not_when_cut_or_padded() {
    for (bytes, vector) in vectors("valid") {
        let state = ActionState::from_bytes(&bytes).unwrap();
        assert_eq!(serde_json::to_value(state).unwrap(), vector["state"]);
        assert_eq!(state.to_bytes()[..], bytes);
        for length in 0..bytes.len() {
            assert_eq!(ActionState::from_bytes(&bytes[..length]), Err(ActionStateError::Short));
        }
        let padded = [bytes, vec![0]].concat();
        assert_eq!(ActionState::from_bytes(&padded), Err(ActionStateError::TrailingBytes));
    }
}

#[test]
fn invalid_vectors_are_refused_for_their_reason() {
    for (bytes, vector) in vectors("invalid") {
        let reason = match ActionState::from_bytes(&bytes) {
            Err(ActionStateError::Short) => "short",
            Err(ActionStateError::TrailingBytes) => "trailing_bytes",
            Err(ActionStateError::UnknownKind) => "unknown_kind",
            Err(ActionStateError::ImpossibleDuration) => "impossible_duration",
            other => panic!("{vector}: {other:?}"),
        };
        assert_eq!(vector["error"], reason, "{vector}");
    }
}
