pub struct Farewell {
    pub run: Option<crate::report::Run>,
    pub warnings: Vec<String>,
}
pub fn explore(_: crate::config::Draft, _: usize, _: bool) -> crate::Result<Farewell> {
    Ok(Farewell {
        run: None,
        warnings: vec![],
    })
}
pub fn restore_terminal() {}
