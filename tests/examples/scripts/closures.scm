(define (show x) (display x) (newline))

(define (make-counter)
  (let ((count 0))
    (lambda () (set! count (+ count 1)) count)))
(define a (make-counter))
(define b (make-counter))
(show (list (a) (a) (b) (a))) ; prints: (1 2 1 3)

(define (map f items)
  (if (null? items) '() (cons (f (car items)) (map f (cdr items)))))
(define adders (map (lambda (n) (lambda (x) (+ x n))) '(1 10 100)))
(show (map (lambda (add) (add 5)) adders)) ; prints: (6 15 105)

;; Two closures share a variable, and inner definitions see each other.
(define (make-stack)
  (define (push item) (set! items (cons item items)))
  (define (all) items)
  (define items '())
  (cons push all))
(define stack (make-stack))
(map (car stack) '(a b c))
(show ((cdr stack))) ; prints: (c b a)

(show items) ; fails: unbound variable items
