//! The window.
pub fn run(_: Option<crate::table::store::Store>) -> anyhow::Result<()> {
    Ok(())
}
