; "conclusion"
(set-logic ALL)
(declare-const ?n Int)
(declare-fun $user1_my_proof.is_even (Int) Bool)
(declare-fun $user1_my_proof.shares (Int) (Array Int Real))
(assert (=> (= ?n (* 2 (div ?n 2))) ($user1_my_proof.is_even ?n)))
(assert (= (select ($user1_my_proof.shares ?n) ?n) (+ (* (- (/ 1.0 2.0)) (to_real ?n)) (/ (to_real ?n) 2.0))))
(assert (not (=> (= (mod ?n 2) 0) (and ($user1_my_proof.is_even ?n) (or (= (select (store ($user1_my_proof.shares ?n) (+ ?n 1) 3.0) ?n) 0.0) false)))))
(check-sat)
